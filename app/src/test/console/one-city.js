// The scripts for a sandbox of one city, in turn and in one browser. Each also runs alone.
// The first one handles the set-aside payments, of which the other pages would warn.
import './operations.js';
import './pages.js';
import './reconciliation.js';
import './support.js';
