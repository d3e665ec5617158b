name: bayes-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - networkx>=3.3
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=3.0
  - pygraphviz>=1.14
  - scikit-learn>=1.7
  - scipy>=1.13
  - tqdm>=4.66
  - nbclient>=0.10
  - nbgrader>=0.9.5
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist>=3.6
  - pip
  - pip:
      # conda-forge has 7.4, which takes a table that begins with BMI for a picture.
      - chardet>=7.8
      # Without the two extras, this is all that a student needs.
      - -e .[teach,test]
