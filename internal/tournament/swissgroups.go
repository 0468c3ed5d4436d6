package tournament

import "slices"

// group divides the bots, given best first, into matches of more than two. Those left over are the
// lowest that have had the fewest byes.
func (s *swiss) group(order []int) (tables [][]int, byes []int) {
	lowestFirst := slices.Clone(order)
	slices.Reverse(lowestFirst)
	byes = s.fewestByes(lowestFirst, len(order)%s.Players)
	for rest := s.interleave(without(order, byes)); len(rest) > 0; {
		var table []int
		for len(table) < s.Players {
			// Looking only a little way down keeps a match to neighbours in the standings.
			next := s.leastMet(rest[:min(len(rest), 2*s.Players)], table)
			table, rest = append(table, rest[next]), slices.Delete(rest, next, next+1)
		}
		tables = append(tables, table)
	}
	return tables, byes
}

// interleave reorders each run of bots on equal points so that its best seeds fall in different matches.
func (s *swiss) interleave(order []int) (mixed []int) {
	for len(order) > 0 {
		size := 1
		for size < len(order) && s.before[order[size]] == s.before[order[0]] {
			size++
		}
		tables := (size + s.Players - 1) / s.Players
		for first := range tables {
			for i := first; i < size; i += tables {
				mixed = append(mixed, order[i])
			}
		}
		order = order[size:]
	}
	return mixed
}

// leastMet returns the index of the first candidate that has met the fewest of those at the table.
func (s *swiss) leastMet(candidates, table []int) int {
	met := make([]int, len(candidates))
	for i, bot := range candidates {
		for _, other := range table {
			if s.met(bot, other) {
				met[i]++
			}
		}
	}
	return slices.Index(met, slices.Min(met))
}
