import Masking
import Testing

@Test(arguments: [
  "token", "refresh_token", "userPassword", "passwd", "passphrase", "passcode", "clientSecret",
  "credentials", "auth", "cookie", "jwt", "mnemonic", "apikey", "api_key", "privatekey",
  "encryptionKey", "deviceToken", "session", "sessionID", "sessionid", "user_session_v2", "refresh",
  "seed", "pwd", "signingKey",
])
func aSecretOrASessionIsWorthKeeping(name: String) {
  #expect(Sensitivity.isWorthKeeping(name))
}

@Test(arguments: [
  "", "id", "authorName", "tokenType", "authProvider", "refreshInterval", "sessionTitle", "sortKey",
  "countryCode",
])
func aNameThatOnlySoundsLikeOneIsNot(name: String) {
  #expect(!Sensitivity.isWorthKeeping(name))
}
