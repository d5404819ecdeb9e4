"""Measurements. Run each as `python -m bench.<name>`."""
