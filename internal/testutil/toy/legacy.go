package toy

import (
	"fmt"
	"io"
	"strconv"

	"github.com/bout-arena/bout/game"
)

// Legacy is the toy's "original" protocol, on TCP or on standard input and output. The bot says
// hello. Then it is sent "TURN PADDING" and answers with a number, and last it is sent "end RANK".
func Legacy(tcp bool) *game.Legacy[Rules, View, Action] {
	legacy := &game.Legacy[Rules, View, Action]{Preset: "original", Open: open, Export: export}
	if tcp {
		legacy.Args = func(port int) []string { return []string{strconv.Itoa(port)} }
	}
	return legacy
}

type legacyBot struct {
	conn game.Conn
	seat int
}

func open(conn game.Conn, setup game.Setup[Rules]) (game.LegacyBot[View, Action], error) {
	line, err := conn.ReadLine()
	if err != nil {
		return nil, fmt.Errorf("awaiting hello: %w", err)
	}
	if string(line) != "hello" {
		return nil, fmt.Errorf("its greeting was %.20q", line)
	}
	return legacyBot{conn, setup.Seat}, nil
}

func (b legacyBot) Act(turn *game.Turn, view *View, into *Action) error {
	if _, err := fmt.Fprintln(b.conn, view.Turn, view.Padding); err != nil {
		return err
	}
	line, err := b.conn.ReadLine()
	if err != nil {
		return err
	}
	if into.Take, err = strconv.Atoi(string(line)); err != nil {
		turn.Rejections = append(turn.Rejections, game.Rejection{Index: game.Whole, Reason: "not a number"})
	}
	return nil
}

func (b legacyBot) End(_ *View, result game.Result) error {
	_, err := fmt.Fprintln(b.conn, "end", result.Ranks[b.seat])
	return err
}

// export writes the coins after each step, then the ranks and forfeits.
func export(w io.Writer, match game.Record[Rules, View, Action]) error {
	for _, actions := range match.Actions {
		match.State.Step(actions, nil)
		fmt.Fprintln(w, match.State.Result().Scores)
	}
	_, err := fmt.Fprintf(w, "%v %v %q\n", match.Players, match.Result.Ranks, match.Forfeits)
	return err
}
