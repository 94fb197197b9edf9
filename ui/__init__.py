"""The command line and the app. They ask and draw, and decide nothing."""
