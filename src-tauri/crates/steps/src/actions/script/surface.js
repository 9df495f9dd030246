// The names that scripts know. It gives the function that turns a last value into JSON.
(native) => {
  const fit = (_, part) => (typeof part === "bigint" ? String(part) : typeof part === "string" ? part.toWellFormed() : part);
  const asJson = (value) => JSON.stringify(value, fit);
  const call = (name, args) => native.call(asJson({ call: name, ...args }));
  const asText = (value) => (typeof value === "object" && !(value instanceof Error) ? asJson(value) : String(value));

  // A variable is made when first used, and a script may take its name for one of its own.
  native.names.forEach((name, index) => {
    const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true })[name];
    Object.defineProperty(globalThis, name, { configurable: true, set, get: () => set(native.variable(index)) });
  });
  const params = native.variable(native.names.indexOf("params"));

  const logger = (level) => (...parts) => void call("log", { level, text: parts.map(asText).join(" ") });
  const [info, warn, error] = ["info", "warning", "error"].map(logger);
  const Log = Object.assign(logger("info"), { Info: info, Debug: info, Warn: warn, Error: error });

  // A file call never throws. `getters` give what its answer holds.
  const respond = (work, getters = {}) => {
    let value;
    let message = "";
    try {
      value = work();
    } catch (failure) {
      message = failure.message;
    }
    const response = { Ok: () => message === "", ErrorMsg: () => message, toJSON: () => ({ ok: message === "", message, value }) };
    for (const [name, otherwise] of Object.entries(getters)) response[name] = () => (message === "" ? value : otherwise);
    return response;
  };
  const unsupported = (what) => () =>
    respond(() => {
      throw new Error(`${what} are unsupported`);
    });

  const item = (found) => ({ Name: found.name, Type: found.type, Size: found.size, TimeStamp: new Date(found.modified) });
  const byName = (one, other) => (one.Name < other.Name ? -1 : Number(one.Name > other.Name));
  const orders = {
    name: byName,
    namedf: (one, other) => (other.Type === "dir") - (one.Type === "dir"),
    size: (one, other) => one.Size - other.Size,
    time: (one, other) => one.TimeStamp - other.TimeStamp,
  };
  const wrong = (kind) => {
    throw new Error(`the data must be ${kind}`);
  };
  const textOf = (data) => (["string", "number"].includes(typeof data) ? String(data) : wrong("text"));
  const hexOfByte = (byte) => (Number.isInteger(byte) && byte >= 0 && byte < 256 ? byte.toString(16).padStart(2, "0") : wrong("bytes"));
  const hexOf = (data) =>
    data instanceof ArrayBuffer ? hexOf(new Uint8Array(data))
    : Array.isArray(data) || ArrayBuffer.isView(data) ? Array.from(data, hexOfByte).join("")
    : wrong("bytes");
  const bytesOf = (hex) => Array.from({ length: hex.length / 2 }, (_, at) => parseInt(hex.substr(at * 2, 2), 16));

  class VirtualFS {
    #root;

    constructor(type, target) {
      this.#root = call("open", { type: String(type), target: String(target) });
    }

    #at(path) {
      return `${this.#root.replace(/\/$/, "")}/${path}`;
    }

    #do(action, path, more, getters, shape = (value) => value) {
      return respond(() => shape(call("file", { path: this.#at(path), action, ...more() })), getters);
    }

    #plain(action, path, more = () => ({})) {
      return this.#do(action, path, more);
    }

    #read(path, length, offset, whence, hex, shape) {
      const more = () => ({ length: length ?? 0, offset: offset ?? 0, from_end: whence === 2, hex });
      return this.#do("read", path, more, { Data: null, Text: "", Bytes: null, Hex: "" }, shape);
    }

    #write(path, data, offset, whence, hex) {
      if (offset || whence === 1) return unsupported("writes at an offset")();
      return this.#plain("write", path, () => ({ data: data(), append: whence === 2, hex }));
    }

    #transfer(action, path, other, to, ifExists) {
      return this.#plain(action, path, () => ({ to: other.#at(to), if_exists: ifExists ?? "fail" }));
    }

    Stat(path) {
      return this.#do("stat", path, () => ({}), { Info: null }, item);
    }

    Lstat(path) {
      return this.Stat(path);
    }

    ReadDir(path, sortBy = "name", sortDir = "asc") {
      const order = (one, other) => (orders[sortBy](one, other) || byName(one, other)) * (sortDir === "desc" ? -1 : 1);
      return this.#do("list", path, () => ({}), { Infos: [] }, (found) => found.map(item).sort(order));
    }

    TreeSize(path) {
      return this.#do("measure", path, () => ({}), { Size: 0 });
    }

    Mkdir(path) {
      return this.#plain("make_folder", path);
    }

    MkdirAll(path) {
      return this.Mkdir(path);
    }

    Rmdir(path) {
      return this.#plain("remove", path, () => ({ all: false, only_folder: true }));
    }

    Remove(path) {
      return this.#plain("remove", path, () => ({ all: false, only_folder: false }));
    }

    RemoveAll(path) {
      return this.#plain("remove", path, () => ({ all: true, only_folder: false }));
    }

    Rename(path, to, ifExists) {
      return this.#transfer("move", path, this, to, ifExists);
    }

    MoveToVFS(path, other, to, ifExists) {
      return this.#transfer("move", path, other, to, ifExists);
    }

    CopyToVFS(path, other, to, ifExists) {
      return this.#transfer("copy", path, other, to, ifExists);
    }

    ImportFile(local, path, ifExists) {
      return respond(() => call("file", { path: onDisk(local), action: "copy", to: this.#at(path), if_exists: ifExists ?? "fail" }));
    }

    ExportFile(path, local, ifExists) {
      return this.#plain("copy", path, () => ({ to: onDisk(local), if_exists: ifExists ?? "fail" }));
    }

    ReadFileAsText(path, length, offset, whence) {
      return this.#read(path, length, offset, whence, false);
    }

    ReadFileAsHex(path, length, offset, whence) {
      return this.#read(path, length, offset, whence, true);
    }

    ReadFileAsBytes(path, length, offset, whence) {
      return this.#read(path, length, offset, whence, true, bytesOf);
    }

    WriteFileAsText(path, text, offset, whence) {
      return this.#write(path, () => textOf(text), offset, whence, false);
    }

    WriteFileAsHex(path, hex, offset, whence) {
      return this.#write(path, () => textOf(hex), offset, whence, true);
    }

    WriteFileAsBytes(path, bytes, offset, whence) {
      return this.#write(path, () => hexOf(bytes), offset, whence, true);
    }

    Truncate(path, size) {
      return this.WriteFileAsText(path, "", size);
    }

    Chtimes(path, _accessed, modified) {
      return this.#plain("touch", path, () => ({ modified: new Date(modified).getTime() }));
    }
  }
  const onDisk = (path) => call("open", { type: "Disk", target: String(path) });
  Object.assign(VirtualFS.prototype, { Symlink: unsupported("links"), Chown: unsupported("owners"), Chmod: unsupported("permissions") });

  Object.assign(globalThis, {
    Log,
    console: { log: info, info, warn, error },
    VirtualFS,
    GetVFSByName: (name) => new VirtualFS("", name),
    Param: (name) => (Object.hasOwn(params, name) ? params[name] : ""),
    GetSecret: (name) => call("secret", { name: String(name) }),
    HaltSignalReceived: () => call("is_halted"),
    WaitForHaltSignal: () => void call("wait_for_halt"),
    Sleep: (milliseconds) => void call("sleep", { milliseconds: Math.max(0, Math.round(milliseconds)) }),
    SendMail: (from, to, subject, text, attachment) =>
      call("mail", { from: String(from ?? ""), to: String(to), subject: String(subject), text: String(text), attachment: String(attachment ?? "") }),
    NotifyViaTelegramBot: (text) => call("telegram", { text: String(text) }),
    Exit: (code = 0) => {
      native.exit(Number.isInteger(code) ? code : 1);
      for (;;);
    },
    ...{ VfsTypeDisk: "Disk", VfsTypeS3: "S3", VfsTypeAzure: "Azure", VfsTypeGCS: "GCP", VfsTypeSFTP: "SFTP" },
    ...{ SortByName: "name", SortByNameDirsFirst: "namedf", SortBySize: "size", SortByTime: "time" },
    ...{ SortAsc: "asc", SortDesc: "desc", FromStart: 0, FromCurrent: 1, FromEnd: 2 },
  });
  return asJson;
};
