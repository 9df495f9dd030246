/** Where HTTP listens when it is switched on without an address: a port of this computer only. */
export const USUAL_PORT = "8080";
