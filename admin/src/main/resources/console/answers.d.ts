// The parts of the admin port's answers that more than one page reads.
import type { Whole } from './format.js';

export interface Unit {
  currency: string;
  scale: number;
}

export interface SetStatus {
  set: string;
  home: string;
  pending_move?: string;
  writer?: { city: string; node: string };
  mode: string;
  epoch: number;
  generation: number;
  seq: number;
  waiting?: string;
}

export interface Copy {
  set: string;
  city: string;
  state: string;
  seq: number;
  lag_events: number;
  lag_seconds: number;
  problem?: string;
}

export interface Route {
  route: string;
  state: string;
  percent: number;
  since: string;
  success_rate?: number;
  latency_millis?: number;
  override?: string;
}

export interface City {
  city: string;
  state: 'up' | 'degraded' | 'down' | 'unreachable';
  nodes_up: string[];
  nodes_down: string[];
}

export interface Status {
  city: string;
  node: string;
  cities: City[];
  set_aside: { set: string; events: number; handled: boolean }[];
  servers: { service: string; role: string; address: string; state: string }[];
  freshness: { store: string; state: string; lag: number; age_millis: number }[];
  sets: SetStatus[];
  /** Only with more than one city. */
  copies?: Copy[];
  witness?: string;
  routes: Route[];
  relay?: { problem?: string };
  projections: { problem?: string; stores: { store: string; set: string; lag: number; problem?: string }[] };
  cache?: { problem?: string };
  overload: { strained: boolean };
  outward_calls: { paused: boolean; reason?: string };
  audits: { audit: string; active: boolean; finished?: string; unmended: number; problem?: string; paused?: string }[];
}

export interface Step extends Unit {
  step: string;
  set: string;
  command: string;
  /** An ISO 8601 duration. */
  age: string;
  counterparty?: string;
  name?: string;
  by_file?: boolean;
  file?: string;
  kind: string;
  state: string;
  peer: string;
  amount: Whole;
  account: string;
  order?: string;
  opened_at: string;
  outcome?: string;
  note?: string;
}

/** An entry that is not booked yet. One that awaits an approval has no balance. */
export interface BalanceChange extends Unit {
  account: string;
  amount: Whole;
  balance?: Whole;
}

export interface Noted {
  seq: number;
  time: string;
  type: string;
  command: string;
  reference?: string | null;
  metadata?: Record<string, string> | null;
}

export interface Account extends Unit {
  account: string;
  balance: Whole;
  held: Whole;
  available: Whole;
  status: string;
  version: number;
  allow_negative: boolean;
  limits?: { per_payment?: Whole; per_day?: Whole; credit_limit?: Whole };
  metadata?: Record<string, string>;
}

export interface OrderPart {
  part: string;
  payee?: string;
  state: string;
  amount: Whole;
  refunded: Whole;
  charged_back: Whole;
  fees: { to: string; amount: Whole }[];
  fees_kept: Whole;
}

export interface Order extends Unit {
  order: string;
  version: number;
  state: string;
  amount: Whole;
  refunded: Whole;
  refunding: Whole;
  charged_back: Whole;
  fee: Whole;
  payee?: string;
  fees_kept: Whole;
  parts: OrderPart[];
  sources?: { account?: string; channel?: string; amount: Whole; refunded: Whole }[];
  payer?: string;
  channel?: string;
  created_at: string;
  deadline?: string;
  reference?: string;
  metadata?: Record<string, string>;
}

export interface Hold extends Unit {
  hold: string;
  state: string;
  from?: string;
  to?: string;
  amount: Whole;
  deadline?: string;
  reference?: string;
  metadata?: Record<string, string>;
}

export interface Transaction {
  id: string;
  set: string;
  seq: number;
  time: string;
  effective_on: string;
  type: string;
  reference?: string;
  metadata?: Record<string, string>;
  actor?: string;
  order?: string;
  entries: (Unit & { account: string; amount: Whole; counterparty?: string })[];
  reverses?: string;
  reversed_by?: string;
}
