package dungeon

import (
	"errors"
	"strings"
)

// readMap puts the rows of a map file into the rules, or says on which line and column it is wrong.
func readMap(rules *Rules, text string) error {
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
