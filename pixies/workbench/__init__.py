"""The Streamlit page, for this computer's own browser: score, label and measure. `main.py` is its script."""
