package table

import (
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"almanac/services/fault"
)

func TestFormatter(t *testing.T) {
	usd := Format{Currency: "USD"}
	for _, c := range []struct {
		column Column
		shown  map[string]string
	}{
		{Column{Type: Integer}, map[string]string{"2026": "2026", "0": "0", "-1200": "-1200"}},
		{Column{Type: Integer, Measure: true}, map[string]string{
			"-1200": "-1,200", "999": "999", "100000": "100,000", "9007199254740995": "9,007,199,254,740,995",
			strings.Repeat("9", 38): "99" + strings.Repeat(",999", 12)}},
		{Column{Type: Integer, Measure: true, Format: Format{Thousands: new(false)}}, map[string]string{"1200": "1200"}},
		{Column{Type: Decimal, Scale: 2}, map[string]string{"1450.60": "1,450.60", "0.00": "0.00", "-0.01": "-0.01"}},
		{Column{Type: Decimal, Scale: 7}, map[string]string{"48.8583701": "48.8583701", "0.0000001": "0.0000001"}},
		{Column{Type: Decimal, Scale: 17}, map[string]string{
			"0.30000000000000004": "0.30", "48.85837012345678901": "48.85837", "0.00000001234000000": "0.000000012"}},
		{Column{Type: Float, Measure: true}, map[string]string{
			"5.651941747572816": "5.65", "1234.5": "1,234.50", "0.5": "0.50", "0.004": "0.004", "0.0512": "0.051",
			"0.0999": "0.10", "-1.234e-05": "-0.000012", "1.2345e-12": "1.23e-12", "9.999e+21": "1e22", "-0": "0.00",
			"1e+20": "100,000,000,000,000,000,000.00", "999.995": "1,000.00", "1.005": "1.01"}},
		{Column{Type: Float, Format: Format{Decimals: new(0)}}, map[string]string{
			"2.5": "3", "-2.5": "-3", "0.5": "1", "-0.4": "0", "0.05": "0", "1e-300": "0"}},
		{Column{Type: Decimal, Scale: 4, Format: usd}, map[string]string{
			"2328.6000": "$2,328.60", "-5.0050": "-$5.01", "0.0050": "$0.01", "0.0042": "$0.0042", "0.0000": "$0.00"}},
		{Column{Type: Float, Format: usd}, map[string]string{"-1.1e-13": "$0.00", "0.056": "$0.06", "-0.004": "$0.00", "17.564999999999998": "$17.57"}},
		{Column{Type: Integer, Format: Format{Currency: "JPY"}}, map[string]string{"1200": "¥1,200"}},
		{Column{Type: Integer, Format: Format{Currency: "eur"}}, map[string]string{"3": "€3.00"}},
		{Column{Type: Integer, Format: Format{Currency: "KWD"}}, map[string]string{"-3": "-KWD 3.000"}},
		{Column{Type: Integer, Format: Format{Currency: "VES"}}, map[string]string{"3": "VES 3.00"}},
		{Column{Type: Float, Format: Format{Percent: true}}, map[string]string{
			"0.421": "42.1%", "1": "100.0%", "0": "0.0%", "0.0002": "0.0%", "-12.3456": "-1,234.6%"}},
		{Column{Type: Decimal, Scale: 4, Format: Format{Percent: true}}, map[string]string{"0.1235": "12.35%"}},
		{Column{Type: Boolean}, map[string]string{"true": "Yes", "false": "No"}},
		{Column{Type: Text}, map[string]string{"00420": "00420"}},
		{Column{Type: Date}, map[string]string{"2026-03-03": "3 Mar 2026", "12026-12-10": "10 Dec 12026", "infinity": "infinity"}},
		{Column{Type: Date, Format: Format{Date: "iso"}}, map[string]string{"2026-03-03": "2026-03-03"}},
		{Column{Type: Date, Format: Format{Date: "month"}}, map[string]string{"2026-03-03": "Mar 2026"}},
		{Column{Type: Date, Format: Format{Date: "quarter"}}, map[string]string{"2026-03-31": "Q1 2026", "2026-10-01": "Q4 2026"}},
		{Column{Type: Instant, Format: Format{Date: "year"}}, map[string]string{"2026-03-03T01:00:00Z": "2026"}},
		{Column{Type: Timestamp, Format: Format{Date: "day"}}, map[string]string{"2026-03-03T01:00:00": "3 Mar 2026"}},
		{Column{Type: Timestamp}, map[string]string{"2026-03-03T18:00:00": "3 Mar 2026 18:00", "2026-03-03T18:00:05": "3 Mar 2026 18:00:05"}},
		{Column{Type: Instant}, map[string]string{"2026-03-03T00:00:00Z": "3 Mar 2026 00:00 UTC"}},
		{Column{Type: Time}, map[string]string{"18:00:00": "18:00", "18:00:00.25": "18:00:00.25"}},
	} {
		format, room := c.column.Formatter(), make([]byte, 0, 100)
		if got := format.Text(Null); got != "" {
			t.Errorf("%s: null is %q", c.column.Type, got)
		}
		for text, want := range c.shown {
			if got := format.Text(ValueOf(text)); got != want {
				t.Errorf("%s %s is %q, want %q", c.column.Type, text, got, want)
			}
			if n := testing.AllocsPerRun(5, func() { format(room, ValueOf(text)) }); n > 0 {
				t.Errorf("%s %s allocates %v times", c.column.Type, text, n)
			}
		}
	}
}

func TestRoundingAgreesWithExactArithmetic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?(0|[1-9][0459]{0,18})\.[0459]{1,19}`).Draw(t, "text")
		places := rapid.IntRange(0, 20).Draw(t, "places")
		exact, _ := new(big.Rat).SetString(text)
		want := exact.FloatString(places)
		if strings.Trim(want, "-0.") == "" {
			want = strings.TrimPrefix(want, "-")
		}
		got := Column{Type: Decimal, Format: Format{Decimals: &places}}.Formatter().Text(ValueOf(text))
		if strings.ReplaceAll(got, ",", "") != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestFormatCheck(t *testing.T) {
	for _, c := range []struct {
		format Format
		typ    Type
		want   string
	}{
		{Format{}, Text, ""},
		{Format{Currency: "CHF", Decimals: new(0)}, Float, ""},
		{Format{Date: "month"}, Instant, ""},
		{Format{Currency: "USD"}, Text, `"currency" is for numbers`},
		{Format{Thousands: new(true)}, Date, `"thousands" is for numbers`},
		{Format{Currency: "dollars"}, Decimal, `"dollars" is not a currency`},
		{Format{Currency: "USD", Percent: true}, Decimal, "both"},
		{Format{Decimals: new(-1)}, Decimal, "from 0 to 30"},
		{Format{Decimals: new(31)}, Decimal, "from 0 to 30"},
		{Format{Date: "month"}, Time, "is for dates"},
		{Format{Date: "dd/mm"}, Date, `"dd/mm" is not a date format`},
	} {
		err := c.format.Check(c.typ)
		if c.want == "" && err != nil || c.want != "" && (!fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%+v on %s: got %v, want %q", c.format, c.typ, err, c.want)
		}
	}
}
