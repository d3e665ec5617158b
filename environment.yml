# For conda and for Binder. The oldest versions that work are in pyproject.toml.
name: bayes-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Binder understands only one exact version here, and not a range.
  - python=3.13
  - ipykernel
  - ipython
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - networkx
  - numpy
  - openpyxl
  - pandas
  - pygraphviz
  - scikit-learn
  - scipy
  - tqdm
  - nbclient
  - nbgrader
  - nbval
  - pytest
  - pytest-xdist
  - pip
  - pip:
      # Without the two extras, this is all that a student needs.
      - -e .[teach,test]
