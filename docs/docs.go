// Package docs embeds the manual, which is also what the help statement says.
package docs

import "embed"

//go:embed *.md
var pages embed.FS

// Page is the Markdown of a page, such as "language". It is empty if there is no such page.
func Page(name string) string {
	text, _ := pages.ReadFile(name + ".md")
	return string(text)
}
