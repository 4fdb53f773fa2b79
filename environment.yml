# Everything needed to take, teach and test the course. Run this in the checkout:
#   conda env create -f environment.yml && conda activate logreg
name: logreg
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - jupyterlab>=4.4
  - numpy>=2.0
  - matplotlib-base>=3.8
  - ipywidgets>=7.7
  - nbgrader>=0.9.5,<0.10
  - pytest
  - beautifulsoup4>=4.12
  - contourpy>=1.2
  - ipython>=8.18
  - jinja2>=3.1
  - jupytext>=1.16
  - nbformat>=5.10
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10
  - psutil>=5.9
  - python-dateutil>=2.8
  - rich>=13
  - scikit-learn>=1.6
  - scipy>=1.13
  - sqlalchemy>=2.0
  - threadpoolctl>=3.5
  - typer>=0.15
  - xlrd>=2.0
  - hatchling>=1.27
  - hypothesis
  - pytest-xdist
  - pip
  - pip:
      # Only this checkout: its dependencies are all above.
      - -e .
