name: logreg-student
channels:
  - conda-forge
dependencies:
  - python>=3.11
{% filter trim | indent(2, first=True) %}
{% for line in requirements %}
- {{ line | replace("matplotlib", "matplotlib-base") }}
{% endfor %}
{% endfilter %}

