// The server renders every page. This adds passkeys, keys, and memory for what is typed.
import { listenForKeys } from "./keys.js";
import { handleForms } from "./forms.js";
import { keepDrafts } from "./drafts.js";
import { followClaims } from "./claims.js";

handleForms();
followClaims();
keepDrafts();
listenForKeys();
