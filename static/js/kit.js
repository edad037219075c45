// The behaviour that every page shares.
import "./kit/copy.js";
import "./kit/dialogs.js";
import "./kit/menus.js";
import "./kit/notices.js";
import "./kit/requests.js";
import "./kit/times.js";
