package source

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"golang.org/x/crypto/chacha20poly1305"

	"almanac/services/content"
)

// vault encrypts passwords. Its keys are derived from the secret key, which has other uses too.
type vault struct{ sealKey, stampKey []byte }

func newVault(secretKey []byte) vault {
	return vault{sign(secretKey, []byte("connection passwords")), sign(secretKey, []byte("connection stamps"))}
}

func sign(key, text []byte) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write(text)
	return mac.Sum(nil)
}

// stamp names a secret text in a way that does not help to guess it.
func (v vault) stamp(text []byte) string { return hex.EncodeToString(sign(v.stampKey, text)[:16]) }

// seal encrypts passwords for one destination: with any other, they do not open.
func (v vault) seal(passwords map[string]string, destination string) []byte {
	cipher, _ := chacha20poly1305.NewX(v.sealKey) // fails only on a key of another size
	nonce := make([]byte, cipher.NonceSize())
	_, _ = rand.Read(nonce) // never fails
	return cipher.Seal(nonce, nonce, content.Encode(passwords), []byte(destination))
}

// open returns nil if the key or the destination is another.
func (v vault) open(sealed []byte, destination string) (passwords map[string]string) {
	cipher, _ := chacha20poly1305.NewX(v.sealKey)
	size := cipher.NonceSize()
	if len(sealed) < size {
		return nil
	}
	plain, err := cipher.Open(nil, sealed[:size], sealed[size:], []byte(destination))
	if err != nil || json.Unmarshal(plain, &passwords) != nil {
		return nil
	}
	return passwords
}
