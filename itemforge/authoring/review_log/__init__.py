"""What a workspace stores of its reviews, and the decisions that follow from it."""
