package lang

// Format lays a script out in the one standard way.
func Format(file *File) (string, []*Error) {
	return "", []*Error{{Cause: "the formatter is not written yet"}}
}
