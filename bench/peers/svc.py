"""Prints the seconds that scikit-learn's SVC takes on a course of counts, searched as Sceptic searches it."""

import sys
import time
import warnings

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import scale
from sklearn.svm import SVC

warnings.simplefilter("ignore")
expression, cells = (np.loadtxt(path, delimiter=",", skiprows=1, dtype=str) for path in sys.argv[1:3])
features = scale(np.log2(1 + expression[:, 1:].astype(float).T))
started = time.perf_counter()
GridSearchCV(SVC(probability=True), {"C": [1, 10], "kernel": ["linear", "rbf"]}).fit(features, cells[:, 1])
print(time.perf_counter() - started)
