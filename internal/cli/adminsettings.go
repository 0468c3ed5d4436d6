package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

func (o *admin) settingsCommand() *cobra.Command {
	show := o.command("show", "Print the contest.toml that is in force",
		callAndReport(o, noArgs((*client.Client).Settings), func(f api.SettingsFile) { o.printf("%s", f.Text) }))
	preview := o.command("preview [FILE]", "Say what the edited settings would change and do", func(ctx context.Context, c *client.Client, args []string) error {
		_, p, err := previewSettings(ctx, c, args)
		if err != nil {
			return err
		}
		return o.report(p, func() {
			if printPreview(o.Out, p); len(p.Changes) > 0 && len(p.Refusals) == 0 {
				o.printf("\n")
				o.printLine("Nothing is changed yet. To apply it: %s", o.applyCommand(p, args))
			}
		})
	})
	apply := o.applySettingsCommand()
	preview.ValidArgsFunction, apply.ValidArgsFunction = nil, nil
	return group(&cobra.Command{
		Use:   "settings",
		Short: "Change contest.toml without a restart",
		Long: `Change the settings of a running contest. Edit its contest.toml, and apply it.
From another machine, name your own copy as FILE, which then replaces the server's.`,
		Example: examples("admin settings apply --data contest/", "admin settings show > contest.toml", "admin settings apply contest.toml --ratings keep --yes"),
	}, show, preview, apply)
}

func (o *admin) applySettingsCommand() *cobra.Command {
	var order api.SettingsOrder
	var yes bool
	cmd := o.command("apply [FILE]", "Preview the edited settings, ask, and put them in force", func(ctx context.Context, c *client.Client, args []string) error {
		if !slices.Contains([]api.RatingsChoice{"", api.KeepRatings, api.ResetRatings}, order.Ratings) {
			return usage(fmt.Errorf("--ratings is keep or reset, not %q", order.Ratings))
		}
		draft, p, err := previewSettings(ctx, c, args)
		if err != nil {
			return err
		}
		asks := order.Preview == "" && !yes && len(p.Changes) > 0
		if order.SettingsDraft = draft; order.Preview == "" {
			order.Preview = p.ID
		}
		if asks {
			if printPreview(o.Err, p); len(p.Refusals) > 0 {
				return errors.New("nothing was changed")
			} else if order.Ratings, err = o.confirmSettings(ctx, p, order.Ratings, args); err != nil {
				return err
			}
		} else if order.Ratings == "" && len(p.Outcomes) > 1 && len(p.Refusals) == 0 {
			return usage(errors.New("the ladder's rules change, so add --ratings keep or --ratings reset"))
		}
		done, err := c.ApplySettings(ctx, order)
		if err != nil {
			return err
		}
		return o.report(done, func() {
			if !asks {
				printPreview(o.Out, done)
			}
			o.printLine("The settings are in force.")
		})
	})
	flags := cmd.Flags()
	flags.StringVar((*string)(&order.Ratings), "ratings", "", "if the ladder's rules change, the `CHOICE` of ratings: keep or reset")
	flags.StringVar(&order.Preview, "preview", "", "do not ask, but apply only what the preview with this `ID` showed")
	flags.BoolVarP(&yes, "yes", "y", false, "do not ask")
	return cmd
}

func previewSettings(ctx context.Context, c *client.Client, args []string) (draft api.SettingsDraft, p api.SettingsPreview, err error) {
	if len(args) > 0 {
		text, err := fileio.ReadText(args[0])
		if err != nil {
			return draft, p, err
		}
		draft.Text = new(string(text))
	}
	p, err = c.PreviewSettings(ctx, draft)
	return draft, p, err
}

// confirmSettings asks for a yes, or for the choice of ratings if that is still to be made.
func (o *admin) confirmSettings(ctx context.Context, p api.SettingsPreview, ratings api.RatingsChoice, args []string) (api.RatingsChoice, error) {
	if !isTerminal(o.In) {
		return "", fmt.Errorf("nothing was changed, as there is no terminal to ask at; to apply it: %s", o.applyCommand(p, args))
	}
	question, answers := "Apply it? [y/N]", map[string]api.RatingsChoice{"y": ratings, "yes": ratings}
	if len(p.Outcomes) > 1 && ratings == "" {
		question, answers = "To apply it, type keep or reset:", map[string]api.RatingsChoice{"keep": api.KeepRatings, "reset": api.ResetRatings}
	}
	fmt.Fprintf(o.Err, "\n%s ", question)
	typed, err := o.readLine(ctx)
	if choice, ok := answers[strings.ToLower(typed)]; ok || err != nil {
		return choice, err
	}
	return "", errors.New("nothing was changed")
}

func (o *admin) applyCommand(p api.SettingsPreview, args []string) string {
	command := program.Command("admin settings apply")
	if len(args) > 0 {
		command += " " + plain.ShellWord(args[0])
	}
	if o.dir != "" {
		command += " --data " + plain.ShellWord(o.dir)
	}
	if command += " --preview " + p.ID; len(p.Outcomes) > 1 {
		command += " --ratings CHOICE"
	}
	return command
}

func printPreview(w io.Writer, p api.SettingsPreview) {
	line := func(indent, text string) { fmt.Fprintln(w, indent+plain.Line(text)) }
	if len(p.Changes) == 0 {
		line("", "No setting differs from those in force.")
		return
	}
	line("", "Changes:")
	for _, change := range p.Changes {
		line("  ", change.String())
	}
	for _, e := range p.Effects {
		line("- ", e.Text)
	}
	for _, outcome := range p.Outcomes {
		if len(p.Outcomes) > 1 {
			line("\n", fmt.Sprintf("With --ratings %s:", outcome.Ratings))
		}
		for _, e := range outcome.Effects {
			line("- ", e.Text)
		}
		if outcome.Announcement != "" {
			line("- ", "Everyone is told:")
			for text := range strings.SplitSeq(outcome.Announcement, "\n") {
				line("    | ", text)
			}
		}
		if outcome.Refusal != "" {
			line("- Refused: ", outcome.Refusal)
		}
	}
	for _, refusal := range p.Refusals {
		line("\nRefused for now: ", refusal)
	}
}
