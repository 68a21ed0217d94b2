"""Rows of cells, from text, a workbook or a data frame, as a matrix or an edge list."""
