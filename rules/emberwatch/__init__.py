"""The rules of Emberwatch, with a folder for each subject of the book."""
