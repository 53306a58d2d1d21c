"""Text, diagrams and the HTML report."""
