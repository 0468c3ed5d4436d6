package site

import (
	"net/http"
	"net/url"

	"github.com/bout-arena/bout/internal/tournament/ceremony"
	"github.com/bout-arena/bout/internal/viewer"
)

// ceremonyHall is the organiser's page.
func (s *site) ceremonyHall(v *visit) error {
	if err := v.who.RequireAdmin(); err != nil {
		return err
	}
	name, service := v.URL.Query().Get("tournament"), s.Contest.Ceremonies
	return s.serveCeremony(v, viewer.Ceremony{
		Spectators: withTournament("/ceremony", name),
		Load:       func() (*ceremony.Show, error) { return service.Show(v.Context(), v.who, name) },
		Apply:      func(c ceremony.Command) (*ceremony.Show, error) { return service.Apply(v.Context(), v.who, name, c) },
	})
}

// followCeremony keeps a phone at the hall's scene.
func (s *site) followCeremony(v *visit) error {
	return s.serveCeremony(v, viewer.Ceremony{
		Follow: func() (ceremony.View, error) {
			return s.Contest.Ceremonies.Follow(v.Context(), v.URL.Query().Get("tournament"))
		},
	})
}

// watchCeremony shows what has been revealed, each match before its result.
func (s *site) watchCeremony(v *visit) error {
	return s.serveCeremony(v, viewer.Ceremony{
		Load: func() (*ceremony.Show, error) {
			return s.Contest.Ceremonies.Recap(v.Context(), v.URL.Query().Get("tournament"))
		},
	})
}

func (s *site) serveCeremony(v *visit, c viewer.Ceremony) error {
	name := v.URL.Query().Get("tournament")
	// Whoever has typed the short address picks a tournament from the list.
	if v.Method == http.MethodGet && v.URL.RawQuery == "" && len(s.Contest.Finals.Tournaments(v.who)) > 1 {
		http.Redirect(v.w, v.Request, "/finals", http.StatusSeeOther)
		return nil
	}
	c.Title, c.Assets, c.Back = s.Contest.Settings().Title, viewerAssets, withTournament("/finals", name)+resultsShown
	c.Explain = func(err error) (int, string) { return s.explain(v, err) }
	s.viewer.ServeCeremony(v.w, v.Request, c)
	return nil
}

func withTournament(path, name string) string {
	if name == "" {
		return path
	}
	return path + "?tournament=" + url.QueryEscape(name)
}
