package site

import (
	"net/url"
	"slices"
	"strconv"

	"github.com/bout-arena/bout/internal/api"
)

const adminNewsPath = adminPath + "/announcements"

func (s *site) newsScreen(v *visit) (page, error) {
	return page{Template: "admin-announcements", Screen: "announcements", Title: "Announcements", Form: v.URL.Query(), Data: s.Contest.News.List()}, nil
}

func (s *site) newsActions() map[string]action {
	news := s.Contest.News
	return map[string]action{
		"/announcements": {s.newsScreen, func(v *visit) (question, error) {
			draft := adminNewsPath + "?text=" + url.QueryEscape(v.text())
			return question{Title: "Tell everyone this?", Quote: v.text(), Button: "Announce", Back: draft, Effects: []string{
				"It is public at once, even before the contest opens, and is printed at each member’s next push or status.",
			}}, nil
		}, func(v *visit) (outcome, error) {
			_, err := news.Announce(v.Context(), v.who, v.text())
			return outcome{to: adminNewsPath, done: "It is announced."}, err
		}},
		"/announcements/{id}/retract": {s.newsScreen, func(v *visit) (question, error) {
			found, err := s.announcement(v)
			return question{Title: "Retract this announcement?", Quote: found.Text, Button: "Retract", Back: adminNewsPath, Effects: []string{
				"It leaves the site. Those who have read it are not told.",
			}}, err
		}, func(v *visit) (outcome, error) {
			found, err := s.announcement(v)
			if err == nil {
				_, err = news.Retract(v.Context(), v.who, found.ID)
			}
			return outcome{to: adminNewsPath, done: "It is retracted."}, err
		}},
	}
}

func (s *site) announcement(v *visit) (api.Announcement, error) {
	all := s.Contest.News.List()
	i := slices.IndexFunc(all, func(a api.Announcement) bool { return strconv.FormatInt(a.ID, 10) == v.PathValue("id") })
	if i < 0 {
		return api.Announcement{}, refusal(api.ErrNotFound, "there is no such announcement")
	}
	return all[i], nil
}
