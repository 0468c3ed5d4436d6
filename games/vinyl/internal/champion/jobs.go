package champion

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/games/vinyl"
)

type jobKind int

const (
	shelter  jobKind = iota // dock, out of harm's way
	gather                  // pick up vinyl
	refuel                  // pick up uranium
	quarry                  // break a rock that is too big
	deliver                 // take the cargo home
	withhold                // wait at our station with the cargo, where it cannot be burnt
	hunt                    // close with an enemy ship
	raid                    // wait at their station, to burn its vinyl and meet their haulers
	guard                   // wait at our station, to meet their raiders
)

// job is somewhere for a ship to go.
type job struct {
	kind jobKind
	// id is that of the rock, or the number of the enemy ship.
	id   int
	rock *rock
	// The ship is to come within reach of the target. With stop, it is to come to rest there.
	target body
	reach  float64
	stop   bool
	// done is true if the ship is docked where it wants to be.
	done bool
	// rate is the job's value for each second that it takes, and haste the price of a second's delay.
	rate, haste float64
}

const (
	// overhead is the seconds that are added to every job's time, so that nearness is not everything.
	overhead = 5.8
	// loyalty favours the job that a ship already has.
	loyalty = 1.19
	// hasteShare times a job's rate is its haste, and minHaste is that of a job with nothing at stake.
	hasteShare = 2.0
	minHaste   = 0.066
)

// shortlist is how many jobs each ship puts forward. With one for every ship, none is left without.
const shortlist = vinyl.ShipsPerSeat

// assignJobs gives out the jobs whose rates have the greatest sum, one ship to a rock.
func (b *bot) assignJobs() {
	var offers [vinyl.ShipsPerSeat][]job
	for i := range b.pilots {
		p := &b.pilots[i]
		jobs, last := b.jobsFor(p), &b.lastJobs[p.Number]
		for n := range jobs {
			j := &jobs[n]
			j.haste = max(minHaste, hasteShare*j.rate)
			if j.kind == last.kind && j.id == last.id {
				j.rate = float64(j.rate * loyalty)
			}
		}
		slices.SortStableFunc(jobs, func(x, y job) int { return cmp.Compare(y.rate, x.rate) })
		offers[i] = jobs[:min(len(jobs), shortlist)]
	}
	picks, _ := bestPicks(offers[:len(b.pilots)], [vinyl.ShipsPerSeat]*job{}, 0)
	for i := range b.pilots {
		p := &b.pilots[i]
		p.job, b.lastJobs[p.Number] = *picks[i], *picks[i]
	}
}

// bestPicks completes the picks from the given ship on, and returns the sum of the rates that it added.
func bestPicks(offers [][]job, picks [vinyl.ShipsPerSeat]*job, from int) (best [vinyl.ShipsPerSeat]*job, sum float64) {
	if from == len(offers) {
		return picks, 0
	}
	for n := range offers[from] {
		j := &offers[from][n]
		if j.rock != nil && slices.ContainsFunc(picks[:from], func(taken *job) bool { return taken.rock == j.rock }) {
			continue
		}
		picks[from] = j
		if rest, rate := bestPicks(offers, picks, from+1); best[from] == nil || rate+j.rate > sum {
			best, sum = rest, rate+j.rate
		}
		if j.rock == nil {
			break // A worse job could not make way for anyone.
		}
	}
	return best, sum
}

// jobsFor lists what a ship could do. At least one of the jobs is not a rock.
func (b *bot) jobsFor(p *pilot) []job {
	home, urgent := b.homeJob(p)
	jobs := []job{home}
	p.withholds = home.kind == withhold
	if urgent {
		return jobs
	}
	for i := range b.rocks {
		if j := b.rockJob(p, &b.rocks[i]); j.rate > 0 {
			jobs = append(jobs, j)
		}
	}
	if home.kind != deliver {
		jobs = b.appendFights(jobs, p)
	}
	return jobs
}
