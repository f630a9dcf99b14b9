# conda env create -f environment.yml
# Versions live in pyproject.toml alone.
name: reword
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - pip
  - pip:
      - --editable .
