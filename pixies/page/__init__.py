"""The Streamlit page. Screens are HTML templates in one component, which fits a phone where columns do not."""
