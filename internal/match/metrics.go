package match

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/text/plain"
)

// Limits on one bot's metrics in one match.
const (
	maxMetricNames  = 32
	maxMetricName   = 64 // bytes
	maxMetricValues = 200_000
)

// metrics applies those limits.
type metrics struct {
	names  []string
	values int
	// step is reused by each frame.
	step map[string]float64
	// warned means that the log has said why a metric was dropped, which it does once.
	warned bool
}

// keep returns the metrics of a turn that are within the limits, or nil. Of two with one name, the last counts.
func (m *metrics) keep(turn *game.Turn) map[string]float64 {
	if len(turn.Metrics) == 0 {
		return nil
	}
	if clear(m.step); m.step == nil {
		m.step = map[string]float64{}
	}
	for _, metric := range turn.Metrics {
		if problem := m.add(metric); problem != "" && !m.warned {
			m.warned = true
			turn.Log = fmt.Appendf(turn.Log, "[… metric %.*q dropped, and perhaps later ones: %s …]\n", maxMetricName, metric.Name, problem)
		}
	}
	return m.step
}

func (m *metrics) add(metric game.Metric) (problem string) {
	name, known := metric.Name, slices.Contains(m.names, metric.Name)
	_, repeated := m.step[name]
	switch {
	case math.IsNaN(metric.Value) || math.IsInf(metric.Value, 0):
		return "its value must be a finite number"
	case !repeated && m.values == maxMetricValues:
		return fmt.Sprintf("a match keeps %d values from a bot", maxMetricValues)
	case known:
	case name == "" || len(name) > maxMetricName || !utf8.ValidString(name) || strings.ContainsFunc(name, plain.IsControl):
		return fmt.Sprintf("a name has 1 to %d bytes, and no control character", maxMetricName)
	case len(m.names) == maxMetricNames:
		return fmt.Sprintf("a match keeps %d names from a bot", maxMetricNames)
	default:
		m.names = append(m.names, name)
	}
	if m.step[name] = metric.Value; !repeated {
		m.values++
	}
	return ""
}
