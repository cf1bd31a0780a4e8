"""Having a model write the formulas that a bank lacks."""
