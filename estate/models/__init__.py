"""Local and paid models. Import the module you need: each is heavy."""
