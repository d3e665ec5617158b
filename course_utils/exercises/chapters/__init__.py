"""One module for each chapter, with its `EXERCISES` and the `SETUP` code that they rely on."""
