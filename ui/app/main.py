"""The script that Streamlit runs on every tap."""

from rulewright.ui.app import shell

shell.run()
