package runs_test

import (
	"strings"
	"testing"
	"time"

	"almanac/services/fault"
	"almanac/services/runs"
)

func TestTimesAcrossClockChanges(t *testing.T) {
	for _, c := range []struct{ cron, zone, after, want string }{
		{"0 9 * * *", "Asia/Kolkata", "2026-05-01T00:00:00Z", "05-01 03:30, 05-02 03:30, 05-03 03:30"},
		{"30 2 * * *", "America/New_York", "2026-03-07T00:00:00Z", "03-07 07:30, 03-08 07:00, 03-09 06:30"},
		{"0,30 2,3 * * *", "America/New_York", "2026-03-08T00:00:00Z", "03-08 07:00, 03-08 07:30, 03-09 06:00"},
		{"30 1 * * *", "America/New_York", "2026-11-01T00:00:00Z", "11-01 05:30, 11-02 06:30, 11-03 06:30"},
		{"30 1,2 * * *", "America/New_York", "2026-11-01T06:10:00Z", "11-01 07:30, 11-02 06:30, 11-02 07:30"},
		{"0 2 * * *", "America/New_York", "2026-11-01T05:10:00Z", "11-01 07:00, 11-02 07:00, 11-03 07:00"},
		{"30 * * * *", "America/New_York", "2026-11-01T05:00:00Z", "11-01 05:30, 11-01 06:30, 11-01 07:30"},
		{"30 * * * *", "America/New_York", "2026-03-08T06:00:00Z", "03-08 06:30, 03-08 07:30, 03-08 08:30"},
		{"0 0 * * *", "America/Santiago", "2026-09-05T00:00:00Z", "09-05 04:00, 09-06 04:00, 09-07 03:00"},
		{"15 2 * * *", "Australia/Lord_Howe", "2026-10-02T00:00:00Z", "10-02 15:45, 10-03 15:30, 10-04 15:15"},
		{"0 6 1 1,7 *", "Europe/Berlin", "2060-06-01T00:00:00Z", "07-01 04:00, 01-01 05:00, 07-01 04:00"},
		{"0 6 * * 6-7", "", "2026-05-01T00:00:00Z", "05-02 06:00, 05-03 06:00, 05-09 06:00"},
	} {
		after, _ := time.Parse(time.RFC3339, c.after)
		times, err := runs.Schedule{Cron: c.cron, Zone: c.zone}.Times(after, 3)
		var got []string
		for _, at := range times {
			got = append(got, at.UTC().Format("01-02 15:04"))
		}
		if err != nil || strings.Join(got, ", ") != c.want {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

func TestSchedulesThatMeanNothing(t *testing.T) {
	for _, s := range []runs.Schedule{
		{Cron: "6pm-ish"}, {Cron: ""}, {Cron: "TZ=UTC"}, {Cron: "@every 1s"}, {Cron: "0 0 30 2 *", Zone: "Europe/Berlin"},
		{Cron: "0 6 * * *", Zone: "Mars/Olympus"}, {Cron: "0 6 * * *", Zone: "Local"},
	} {
		if _, err := s.Times(time.Now(), 1); !fault.Is(err, fault.Invalid) {
			t.Errorf("%+v: %v", s, err)
		}
	}
}
