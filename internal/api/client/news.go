package client

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/fileio"
)

// Announce publishes the organiser's text.
func (c *Client) Announce(ctx context.Context, text string) (api.Announcement, error) {
	return post[api.Announcement](ctx, c, "/admin/announcements", api.Notice{Text: text})
}

// Retract deletes an announcement.
func (c *Client) Retract(ctx context.Context, id string) (api.Announcement, error) {
	return post[api.Announcement](ctx, c, "/admin/announcements/"+segment(id)+"/retract", nil)
}

// TakeNews returns the announcements, oldest first, that it has not returned before to this member or, for a
// shared token, on this machine. News never stands in a command's way: after a failure it comes next time, or comes again.
func (c *Client) TakeNews(ctx context.Context) []api.Announcement {
	all, _ := get[api.Announcements](ctx, c, "/me/announcements")
	slices.Reverse(all.Announcements)
	news := c.unseenHere(all.Announcements)
	if len(news) > 0 {
		_, _ = post[api.NewsSeen](ctx, c, "/me/announcements/read", api.NewsSeen{At: news[len(news)-1].At})
	}
	return news
}

// unseenHere leaves out what it has returned before to this user for this server and token.
func (c *Client) unseenHere(news []api.Announcement) []api.Announcement {
	logins, err := LoginsPath()
	if err != nil {
		return news
	}
	// A time, since ids start again when another contest takes the address.
	var read time.Time
	mark := filepath.Join(filepath.Dir(logins), "read", fmt.Sprintf("%.8x", sha256.Sum256([]byte(c.Server+" "+c.Token))))
	if text, err := os.ReadFile(mark); err == nil {
		_ = read.UnmarshalText(text)
	}
	news = slices.DeleteFunc(news, func(a api.Announcement) bool { return !a.At.After(read) })
	if len(news) > 0 && os.MkdirAll(filepath.Dir(mark), 0o700) == nil {
		_ = fileio.WriteAtomic(mark, func(w io.Writer) error {
			_, err := io.WriteString(w, news[len(news)-1].At.Format(time.RFC3339Nano))
			return err
		})
	}
	return news
}
