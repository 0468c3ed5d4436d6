package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

func (o *admin) newsCommands() []*cobra.Command {
	announce := o.command("announce TEXT", "Tell everyone something, on the site and in their next push or status",
		callAndReport(o, oneArg((*client.Client).Announce), func(a api.Announcement) {
			o.printLine("Announced. To take it back: %s %d", program.Command("admin retract"), a.ID)
		}))
	announce.Example = examples(`admin announce "Pizza is in the foyer."`)
	return []*cobra.Command{
		announce,
		o.command("retract ID", "Delete an announcement",
			callAndReport(o, oneArg((*client.Client).Retract), func(a api.Announcement) { o.printLine("Announcement %d is retracted.", a.ID) })),
	}
}

// printNews shows the announcements that are new to this user. They keep out of the way of JSON.
func (a *app) printNews(ctx context.Context, c *client.Client) {
	out := a.Out
	if a.json {
		out = a.Err
	}
	for _, news := range c.TakeNews(ctx) {
		fmt.Fprintf(out, "From the organiser, %s:\n  | %s\n\n", formatTime(news.At), strings.ReplaceAll(plain.Text(news.Text), "\n", "\n  | "))
	}
}

// warnOfOtherGame says so if this binary would not play as the contest does.
func (a *app) warnOfOtherGame(c *client.Client, info *api.Info) {
	if info.Sealed {
		return
	}
	if info.GameHash != "" {
		a.warnOfOldCopy(c, info)
	} else if g, err := a.contestGame(c, info); err != nil {
		a.warn("%v", err)
	} else if g.Version != info.GameVersion {
		a.warn("this %s plays version %d of %s, and the contest version %d, so your own matches may go differently; download the contest's own from %s",
			program.Name(), g.Version, g.Name, info.GameVersion, c.Server)
	}
}
