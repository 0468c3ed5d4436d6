package dungeon

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readMap puts the rows of a map file into the rules, or says on which line and column it is wrong.
func readMap(rules *Rules, text string) error {
	// A byte-order mark is dropped, and says whether the rest is UTF-16.
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return err
	}
	var rows []string
	var lineOfRow []int
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimRight(line, " \t\r\n"); line != "" && line[0] != ';' {
			rows, lineOfRow = append(rows, line), append(lineOfRow, number)
		}
	}
	if _, fault := checkMap(rows, minTeams); fault != nil {
		if fault.row != nowhere {
			number = lineOfRow[fault.row]
		}
		return errors.New(fault.describe("line", number))
	}
	rules.Map = rows
	return nil
}
