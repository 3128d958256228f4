// The scripts for a sandbox of two cities, in turn and in one browser.
import './failover.js';
import './outages.js';
