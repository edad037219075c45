// Query Studio.
import "./studio/changes.js";
import "./studio/drag.js";
import "./studio/forms.js";
import "./studio/search.js";
