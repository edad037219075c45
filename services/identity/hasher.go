package identity

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/crypto/argon2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"
)

// cost is how hard a hash is to compute. Each stored hash names its own, so newCost can be raised.
type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

var newCost = cost{memoryKiB: 19 << 10, passes: 2, lanes: 1}

const (
	hashHeader       = "$argon2id$v=19$m=%d,t=%d,p=%d$"
	concurrentHashes = 2
	releaseAfter     = time.Second
)

// hasher computes argon2id hashes within a bound on memory, and gives the memory back when it falls idle.
type hasher struct {
	slots   *semaphore.Weighted
	release *time.Timer
}

func newHasher() *hasher {
	// An idle process collects no garbage for minutes, and would hold on to every hash's 19 MB.
	release := time.AfterFunc(time.Hour, debug.FreeOSMemory)
	release.Stop()
	return &hasher{slots: semaphore.NewWeighted(concurrentHashes), release: release}
}

// hash returns the password's hash in the PHC string format.
func (h *hasher) hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // never fails
	return h.compute(ctx, password, newCost, salt)
}

// matches takes as long when there is no hash, so that its time does not tell which users exist.
func (h *hasher) matches(ctx context.Context, password, stored string) (bool, error) {
	if stored == "" {
		_, err := h.hash(ctx, password)
		return false, err
	}
	var c cost
	var rest string
	if _, err := fmt.Sscanf(stored, hashHeader+"%s", &c.memoryKiB, &c.passes, &c.lanes, &rest); err != nil {
		return false, fmt.Errorf("reading a password hash: %w", err)
	}
	encodedSalt, _, _ := strings.Cut(rest, "$")
	salt, err := base64.RawStdEncoding.DecodeString(encodedSalt)
	if err != nil {
		return false, fmt.Errorf("reading a password's salt: %w", err)
	}
	computed, err := h.compute(ctx, password, c, salt)
	return subtle.ConstantTimeCompare([]byte(computed), []byte(stored)) == 1, err
}

func (h *hasher) compute(ctx context.Context, password string, c cost, salt []byte) (string, error) {
	if err := h.slots.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer h.slots.Release(1)
	defer h.release.Reset(releaseAfter)
	// Keyboards differ in whether they send an accented letter as one character or two.
	key := argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.passes, c.memoryKiB, c.lanes, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashHeader, c.memoryKiB, c.passes, c.lanes) + encode(salt) + "$" + encode(key), nil
}
