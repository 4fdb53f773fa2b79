"""Ways to find the lowest point of a cost."""

from logreg_ref.optimize.basic import *
from logreg_ref.optimize.descent import *
from logreg_ref.optimize.directions import *
from logreg_ref.optimize.minimize import *
from logreg_ref.optimize.result import *
