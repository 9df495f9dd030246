import { beforeEach, expect, test, vi } from "vitest";
import { call } from "../../../api/call";
import { currentOutbox, dismiss, send } from "./outbox";

vi.mock("../../../api/call", () => ({ call: vi.fn() }));
vi.mock("../../../lib/base64", () => ({ base64Of: () => Promise.resolve("") }));

const engine = vi.mocked(call);
const fileOf = (size: number): File => new File([new Uint8Array(size)], "a.csv");
const methods = (): string[] => engine.mock.calls.map(([method]) => method);

beforeEach(() => void engine.mockReset());

test("a file that is taken out midway starts no run, and the next one goes", async () => {
  engine.mockImplementationOnce(() => {
    dismiss(currentOutbox()[0]?.id ?? "");
    return Promise.resolve(null);
  });
  send("Orders", fileOf(5_000_000));
  send("Orders", fileOf(0));
  await vi.waitFor(() => expect(currentOutbox()).toEqual([]));
  expect(methods()).toEqual(["send_piece", "send_piece", "send_files"]);
  expect(engine.mock.lastCall?.[1]).toMatchObject({ files: [{ size: 0 }] });
});
