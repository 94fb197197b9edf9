"""The Streamlit app. It asks and draws, and decides nothing."""
