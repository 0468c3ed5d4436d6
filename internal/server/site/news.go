package site

import (
	"time"

	"github.com/bout-arena/bout/internal/api"
)

// newsWindow is how long an announcement heads every page. It heads the front page until there is another.
const newsWindow = 24 * time.Hour

func (s *site) headline(p *page) *api.Announcement {
	all := s.Contest.News.List()
	if len(all) == 0 || p.Template == "announcements" || p.Section != "start" && p.Now.Sub(all[0].At) > newsWindow {
		return nil
	}
	return &all[0]
}

func (s *site) announcements(v *visit) error {
	return s.render(v, page{Template: "announcements", Section: "announcements", Title: "Announcements", Refresh: seldom, Data: s.Contest.News.List()})
}
