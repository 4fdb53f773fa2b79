"""`fit`: the course's pieces, put together for speed.

Small problems get Newton's method (newton.py). Large ones get L-BFGS (large.py), in variables
that a sample of the Hessian has made well scaled (whitening.py). Both move a Descent (descent.py).
"""

from logreg_ref.fitting.classifier import Classifier, FitWarning
from logreg_ref.fitting.training import fit

__all__ = ["Classifier", "FitWarning", "fit"]
