name(version_space).
title('Exact concept learning with version spaces').
version('0.1.0').
keywords(['version space', 'candidate elimination', 'concept learning', 'machine learning']).
requires(prolog >= '9.0.4').
