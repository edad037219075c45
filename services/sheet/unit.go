package sheet

import (
	"strings"

	"almanac/services/table"
)

// unit is the sign that goes with a number: none, percent, or from firstCurrency on, one of currencies.
type unit byte

const (
	noUnit unit = iota
	percent
	firstCurrency
)

// currencies each have their ISO 4217 code, then their signs. Codes that are also words, such as TOP, are left out.
var currencies = []string{
	"USD $ US$", "EUR €", "GBP £", "JPY ¥ ￥ 円", "CNY CN¥ 元 RMB", "INR ₹ Rs Rs.", "KRW ₩ 원", "RUB ₽ руб руб.", "TRY ₺",
	"ILS ₪", "VND ₫", "THB ฿", "UAH ₴", "NGN ₦", "BRL R$", "CAD C$ CA$", "AUD A$ AU$", "NZD NZ$", "HKD HK$", "SGD S$",
	"MXN MX$", "TWD NT$", "PLN zł", "CZK Kč", "CHF Fr.", "SEK", "NOK", "DKK", "HUF Ft", "ZAR", "AED", "SAR", "IDR Rp",
	"PHP ₱", "MYR", "RON lei", "BGN", "ISK", "EGP", "KES", "PKR", "QAR", "KWD", "ARS", "CLP",
	unnamedCurrency + " kr kr.",
}

// unnamedCurrency is for signs that several currencies share.
const unnamedCurrency = "XXX"

var currencyOf = func() map[string]unit {
	units := map[string]unit{}
	for i, signs := range currencies {
		for sign := range strings.FieldsSeq(signs) {
			units[sign] = firstCurrency + unit(i)
		}
	}
	delete(units, unnamedCurrency)
	return units
}()

func (u unit) format() table.Format {
	if u < firstCurrency {
		return table.Format{Percent: u == percent}
	}
	if code := currencies[u-firstCurrency][:3]; code != unnamedCurrency {
		return table.Format{Currency: code}
	}
	return table.Format{}
}
