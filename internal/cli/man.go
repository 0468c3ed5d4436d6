package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bout-arena/bout/internal/text/program"
)

func (a *app) manCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "man",
		Short:             "Print the manual page of every command, in roff",
		Example:           examples("man > " + program.Name() + ".1"),
		Args:              argCount(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		Run:               func(cmd *cobra.Command, _ []string) { manPage{a.Out}.write(cmd.Root()) },
	}
}

// manPage writes one page for all commands. cobra/doc would write sixty, and link in a Markdown parser to do it.
type manPage struct{ out io.Writer }

var (
	manStatuses = [][2]string{
		{"0", "The job was done. A bot's forfeit is a result."},
		{"1", "It failed, or was interrupted."},
		{"2", "The command line is wrong."},
	}
	manVariables = [][2]string{
		{"BOUT_SERVER, BOUT_TOKEN", "A contest's address and token, in place of the saved login."},
		{"BOUT_CONFIG_DIR", "Where logins are saved. The default is bout in your configuration folder."},
		{"BOUT_CACHE", "Where built bots are kept. The default is bout in your cache folder."},
		{"BOUT_CGROUP", "A delegated cgroup for the sandbox to use, in place of one that it finds itself."},
	}
)

func (m manPage) write(root *cobra.Command) {
	fmt.Fprintf(m.out, ".TH %s 1 \"\" \"%s\"\n.nh\n.ad l\n", roff(strings.ToUpper(root.Name())), roff(root.Name()+" "+root.Version))
	m.macro("SH", "NAME")
	m.text(root.Name() + " - " + root.Short)
	m.macro("SH", "SYNOPSIS")
	m.macro("B", root.Name())
	m.text("COMMAND [ARGUMENT...] [flags]")
	m.macro("SH", "DESCRIPTION")
	m.describe(root)
	for _, section := range append(root.Groups(), &cobra.Group{Title: "Other commands"}) {
		m.macro("SH", strings.ToUpper(strings.TrimSuffix(section.Title, ":")))
		for _, command := range root.Commands() {
			if command.GroupID == section.ID {
				m.command(command)
			}
		}
	}
	m.list("EXIT STATUS", manStatuses)
	m.list("ENVIRONMENT", manVariables)
}

func (m manPage) command(c *cobra.Command) {
	if !c.IsAvailableCommand() {
		return
	}
	m.macro("SS", strings.TrimSuffix(c.UseLine(), " [flags]"))
	m.describe(c)
	for _, child := range c.Commands() {
		m.command(child)
	}
}

func (m manPage) describe(c *cobra.Command) {
	if c.Long == "" {
		m.text(c.Short + ".")
	}
	for i, paragraph := range strings.Split(strings.TrimSpace(c.Long), "\n\n") {
		if i > 0 {
			m.macro("PP")
		}
		if strings.Contains(paragraph, "  ") || strings.Contains(paragraph, "\t") {
			m.verbatim(paragraph)
		} else {
			m.text(paragraph)
		}
	}
	c.LocalFlags().VisitAll(m.flag)
	if c.Example != "" {
		m.macro("PP")
		m.verbatim(c.Example)
	}
}

func (m manPage) flag(f *pflag.Flag) {
	if f.Hidden || f.Name == "help" {
		return
	}
	value, meaning := pflag.UnquoteUsage(f)
	name := strings.TrimSpace("--" + f.Name + " " + value)
	if f.Shorthand != "" {
		name = "-" + f.Shorthand + ", " + name
	}
	switch f.DefValue {
	case "", "0", "0s", "false", "[]":
	default:
		meaning += " (default " + f.DefValue + ")"
	}
	m.item(name, meaning)
}

func (m manPage) list(title string, items [][2]string) {
	m.macro("SH", title)
	for _, item := range items {
		m.item(item[0], item[1])
	}
}

func (m manPage) item(name, meaning string) {
	m.macro("TP")
	m.macro("B", name)
	m.text(meaning)
}

func (m manPage) verbatim(text string) {
	m.macro("nf")
	m.text(text)
	m.macro("fi")
}

func (m manPage) macro(name string, arguments ...string) {
	fmt.Fprint(m.out, ".", name)
	for _, argument := range arguments {
		fmt.Fprint(m.out, ` "`, roff(argument), `"`)
	}
	fmt.Fprintln(m.out)
}

// text starts each line with a character of no width, so that none is taken for a request.
func (m manPage) text(text string) {
	for line := range strings.Lines(text) {
		fmt.Fprint(m.out, `\&`, roff(strings.TrimRight(line, " \n")), "\n")
	}
}

var roffNames = map[rune]string{'-': `\-`, '\\': `\e`, '"': `\(dq`, '\'': `\(aq`, '`': `\(ga`, '^': `\(ha`, '~': `\(ti`}

// roff escapes text so that a command copied from the page still runs.
func roff(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		switch name, special := roffNames[r]; {
		case special:
			escaped.WriteString(name)
		case r > '~':
			fmt.Fprintf(&escaped, `\[u%04X]`, r)
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
