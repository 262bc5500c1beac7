"""Measure the annotator on running text: shifted phrases, reviews, multiword expressions and opinion holders."""
