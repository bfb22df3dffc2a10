"""What pages are made of, beyond Streamlit's own elements."""
