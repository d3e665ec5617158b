name: Tests

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 1 * *"

permissions:
  contents: read

jobs:
  pinned:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python start.py test

  # The conda environment is not pinned, so the monthly run meets each new release here.
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y bubblewrap fonts-liberation libreoffice-calc python3-venv
      # Ubuntu's runner does not otherwise let bubblewrap make its namespaces.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
        env:
          # Ubuntu has no package firefox-esr, and its runner comes with both of these browsers.
          CHROMIUM: google-chrome
          FIREFOX: firefox
