"""Ways to find the lowest point of a cost."""

from logreg_ref.optimize.basic import *
from logreg_ref.optimize.basic import fminunc as fminunc
from logreg_ref.optimize.descent import *
from logreg_ref.optimize.directions import *
