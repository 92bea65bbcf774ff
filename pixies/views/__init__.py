"""The screens that both pages show, with their styles and taps. They know no request and no Streamlit."""
