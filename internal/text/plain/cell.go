package plain

import "strings"

// Cell keeps a spreadsheet from taking a cell of a CSV file for a formula.
func Cell(s string) string {
	if strings.IndexAny(s, "=+-@\t\r\n＝＋－＠") == 0 {
		return "'" + s
	}
	return s
}
