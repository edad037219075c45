package runs

import (
	"strings"
	"time"
	_ "time/tzdata" // a container may have no zones of its own

	"github.com/robfig/cron/v3"

	"almanac/services/fault"
)

// Schedule says when something runs.
type Schedule struct {
	Cron string `json:"cron"`
	// Zone is UTC when it is left out.
	Zone string `json:"zone,omitempty"`
}

// Times returns the first times after a moment, in the schedule's zone.
func (s Schedule) Times(after time.Time, count int) ([]time.Time, error) {
	zone, err := time.LoadLocation(s.Zone)
	if err != nil || s.Zone == "Local" {
		return nil, fault.InField("schedule.zone", "%.100q is not a time zone: use a name such as Europe/Berlin", s.Zone)
	}
	wall, err := s.parse()
	if err != nil {
		return nil, err
	}
	times := make([]time.Time, count)
	for i := range times {
		if after = next(wall, after.In(zone)); after.IsZero() {
			return nil, fault.InField("schedule.cron", "the schedule %.100q never comes", s.Cron)
		}
		times[i] = after
	}
	return times, nil
}

// parse returns the schedule on a clock that never changes.
func (s Schedule) parse() (*cron.SpecSchedule, error) {
	if !strings.Contains(s.Cron, "TZ=") { // on which the parser can panic
		parsed, err := cron.ParseStandard(sundayAsZero(s.Cron))
		if wall, ok := parsed.(*cron.SpecSchedule); ok && err == nil {
			wall.Location = time.UTC
			return wall, nil
		}
	}
	return nil, fault.InField("schedule.cron",
		"%.100q is not a schedule: give the minute, hour, day, month and weekday, as in \"0 6 * * mon-fri\"", s.Cron)
}

// sundayAsZero rewrites the weekday 7, which crontab takes and the parser does not.
func sundayAsZero(text string) string {
	fields := strings.Fields(text)
	if len(fields) == 5 {
		days := strings.Split(fields[4], ",")
		for i, day := range days {
			if day == "7" {
				days[i] = "0"
			} else if first, ok := strings.CutSuffix(day, "-7"); ok {
				days[i] = first + "-6,0"
			}
		}
		fields[4] = strings.Join(days, ",")
	}
	return strings.Join(fields, " ")
}

// next steps through the stretches in which the zone's offset stays the same. A fixed hour that a clock change skips
// comes when the gap ends, and one that it repeats comes only the first time. A schedule for every hour keeps its pace.
func next(wall *cron.SpecSchedule, after time.Time) time.Time {
	const everyHour = 1<<24 - 1
	fixed := wall.Hour&everyHour != everyHour
	for within := after; ; {
		start, end := within.ZoneBounds()
		if !end.IsZero() && !end.After(within) { // past a zone's table, Go ends a leap year a day early
			end = end.Add(24 * time.Hour)
		}
		offset := offsetAt(within)
		if repeated := offsetAt(start.Add(-time.Second)) - offset; fixed && repeated > 0 && after.Before(start.Add(repeated)) {
			after = start.Add(repeated - time.Second)
		}
		onWall := wall.Next(after.UTC().Add(offset))
		if onWall.IsZero() {
			return onWall
		}
		at := onWall.Add(-offset).In(within.Location())
		if end.IsZero() || at.Before(end) {
			return at
		}
		if fixed && at.Before(end.Add(offsetAt(end)-offset)) {
			return end
		}
		within, after = end, end.Add(-time.Second)
	}
}

func offsetAt(t time.Time) time.Duration {
	_, seconds := t.Zone()
	return time.Duration(seconds) * time.Second
}
