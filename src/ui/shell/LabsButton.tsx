import { FlaskConical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../kit/controls/Button';
import { lazy } from '../kit/lazy';
import { catalogue, useText } from '../kit/text/language';

const TEXT = catalogue({ labs: 'Labs' }, { labs: '实验' });
const dialog = lazy(() => import('../views/lab/Cards'));

function Chooser({ onClose }: { onClose: () => void }): ReactNode {
  const module = dialog.use();
  return module && <module.CardsDialog onClose={onClose} />;
}

export function LabsButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        look="quiet"
        icon={FlaskConical}
        label={useText(TEXT).labs}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      />
      {open && <Chooser onClose={() => setOpen(false)} />}
    </>
  );
}
